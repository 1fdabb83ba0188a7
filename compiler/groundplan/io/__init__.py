"""Files in and out: JSON and YAML documents, the bundled resources, templates, and safe writing."""
