"""The simulators' controllers, services and bridges."""
