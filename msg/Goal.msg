# A goal, as in a problem file. Fill in one of `place`, `join` and `joints`.
string place
string onto
string into
string join
string to

# For `place`, at most one pose, in any tf frame.
# For `join`, one pose or several to choose from, in the frame of `to`.
geometry_msgs/PoseStamped[] at
Tolerance tolerance       # of a join

sensor_msgs/JointState joints
