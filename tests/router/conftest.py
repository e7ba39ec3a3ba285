from tests.rig.server import tuned_and_untuned

server = tuned_and_untuned()
