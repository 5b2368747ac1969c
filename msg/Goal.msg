# A goal, as in a problem file. Fill in one of `place`, `join` and `joints`.
# An object is given by its id, or by a description in YAML's braces, such as "{color: red}".
string place
string onto
string into
string join
string to
bool every                # `place` describes a set
bool optional             # what cannot be done is left, and named in the result

# For `place`, at most one pose, in any tf frame.
# For `join`, one pose or several to choose from, in the frame of `to`.
geometry_msgs/PoseStamped[] at
Tolerance tolerance       # of a join

sensor_msgs/JointState joints
