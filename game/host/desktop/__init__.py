"""A native window as a host."""
