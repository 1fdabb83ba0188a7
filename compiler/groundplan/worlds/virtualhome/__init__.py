"""VirtualHome (Puig et al., 2018): scene graphs in, program lines out."""

from groundplan.worlds.listing import Listing

LISTING = Listing("VirtualHome", markers=(b'"class_name"', b'"nodes"', b'\\"nodes\\"'), benchmarks=("eai",))
