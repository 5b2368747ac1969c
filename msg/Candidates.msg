# The objects that one stage of the filter left for one slot.
string stage              # unary, distinct, spatial, discrete or continuous
string slot
string[] objects
