"""One package per simulator."""
