# A named property of an object. `kind` says which of the four values counts.
uint8 TEXT=0
uint8 NUMBER=1
uint8 INTEGER=2
uint8 FLAG=3

string name
uint8 kind
string text
float64 number
int64 integer
bool flag
