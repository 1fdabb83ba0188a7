"""`demos`: sampling tasks, making records, and keeping, checking and converting data sets."""
