"""The public contract: URIs, requests, errors and limits, each defined once."""
