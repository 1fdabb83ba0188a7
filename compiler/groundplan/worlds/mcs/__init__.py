"""Machine Common Sense (MCS): scene configs, action strings and a geometric simulator."""
