# Where planning stopped. What does not apply is empty.
string step
string arm
string object
string[<=2] pair          # the two bodies that collide
string limit              # the joint whose limit is in the way
Snapshot[<=1] state
