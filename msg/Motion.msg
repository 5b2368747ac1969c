# What the controllers are about to be sent. The watchdog brakes along it if `sender` falls silent.
string sender
builtin_interfaces/Time start
Step move
