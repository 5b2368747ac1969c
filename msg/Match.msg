# An object for each slot of a task, and the keyframes for them. An ambiguous match has none.
string[] slots
string[] objects
Keyframe[] keyframes
