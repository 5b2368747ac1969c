# How far a pose may shift along (m) and turn about (rad) each axis, either way.
float64[3] xyz
float64[3] rpy
