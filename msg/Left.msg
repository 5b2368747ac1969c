# Something that a goal asked for, and that is not done.
uint32 goal               # its number in the request
string called             # what a person would call the object
string cause              # one word, such as no_grasp or unseen
string reason
string object             # its id, if one is known
float64[<=3] xyz          # where it was last seen in the world, if anywhere
