# Steps that run one after another, or the reason why there are none.
bool solved
string reason
Failure[<=1] failure
uint32 trials
float64 keyframe_seconds
float64 total_seconds
Step[] steps
Snapshot[] keyframes
Left[] left               # what it leaves undone, as its goals allow
