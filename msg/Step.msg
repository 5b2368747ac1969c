string action             # move, grasp or release

# A move. The last three hold a value for each joint at the first time, then at the second, ...
string[] joints
float64[] times
float64[] positions
float64[] velocities
float64[] accelerations

# A grasp or release. `position` is the gripper joint's value afterwards.
string arm
string object
float64 position
float64 force             # N on each finger that a grasp needs; 0 if unknown
