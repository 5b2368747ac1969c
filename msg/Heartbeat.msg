# The planner node's supervisor has just checked on the robot.
string sender             # differs with each start of the node
