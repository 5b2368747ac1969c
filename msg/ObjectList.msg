# A scene. The stamp is that of the camera frame; an empty frame_id is the world frame.
std_msgs/Header header
SceneObject[] objects
bool trusted true         # false while the camera's view is too poor to act on
string[] unseen           # ids that are listed from memory: hidden, or held and not measured in this frame
geometry_msgs/Pose[<=1] camera  # of the optical frame that the scene was seen from, if known
