"""The compiler's passes."""
