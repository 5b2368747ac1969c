# All joint values at one keyframe, and the poses of the objects that it handles.
string[] joints
float64[] positions
string[] objects
geometry_msgs/Pose[] poses
Step[] grips
