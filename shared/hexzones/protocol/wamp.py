"""The codes of WAMP's messages. On the wire a message is a list that starts with its code."""

HELLO, WELCOME, ABORT, CHALLENGE, AUTHENTICATE, GOODBYE, ERROR = 1, 2, 3, 4, 5, 6, 8
PUBLISH, SUBSCRIBE, SUBSCRIBED, UNSUBSCRIBE, EVENT = 16, 32, 33, 34, 36
CALL, RESULT, REGISTER, REGISTERED, UNREGISTER, INVOCATION, YIELD = 48, 50, 64, 65, 66, 68, 70

ROUTER_NAME = "x_cb_node"
"""Where Crossbar names itself, in the `authextra` of a WELCOME."""
