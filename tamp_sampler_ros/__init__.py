"""Task and motion planning for two-armed robots, taught by showing."""

from pkgutil import extend_path

# In a checkout, the generated `msg`, `srv` and `action` modules lie in another folder.
__path__ = extend_path(__path__, __name__)
