# An object, as in a scene file. A dimension that its shape does not have is 0 or empty.
string id
string shape              # box, cylinder, container, sphere, surface, mesh, heightmap, points or voxels
geometry_msgs/Pose pose   # of its centre
float64[<=3] size         # full extent along x, y and z
float64 radius
float64 height
float64 wall
string mesh
float64 scale
float64[] heights         # row after row, `columns` in each
float64[] undersides      # of a surface, as heights
uint32 columns
float64[] points          # x, y and z of each point in turn
string voxels             # boxes of whole voxels, as in a scene file
float64 resolution
float64 mass              # kg; 0 if unknown
geometry_msgs/Pose[] grasps  # of the TCP in the object's frame; empty for any
int8 upright              # 1 to carry it within 5 degrees of level, -1 not to, 0 as its shape has it
bool fixed
bool support true         # things may be put down on it
bool clearable true       # it may be moved out of the way although no goal names it
string held_by            # an arm
string hidden_by          # marks unseen space behind that object
bool unknown              # marks space that no camera has seen
Attribute[] attributes
