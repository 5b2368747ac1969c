# A pose of the tool centre point, in any tf frame, and the gripper's state after it.
geometry_msgs/PoseStamped tcp
string gripper            # open or closed
string arm                # a preference
string reference
string carried
Tolerance tolerance       # along the axes of `reference`
