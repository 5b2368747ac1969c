# The planner node is alive. The watchdog stops the arms if these end while `moving` is set.
string sender             # differs with each start of the node
bool moving
