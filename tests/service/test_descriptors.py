import errno
import os
import time
from unittest.mock import patch

from hexzones.service.descriptors import DescriptorWatch


def test_a_lasting_lack_of_descriptors_is_told_once_a_minute():
    told = []
    watch = DescriptorWatch(told.append)
    watch.check()
    assert told == []

    with patch.object(os, "open", side_effect=OSError(errno.EMFILE, "Too many open files")):
        for second in range(150):
            with patch.object(time, "monotonic", return_value=second):
                watch.check()

    assert len(told) == 3
    assert told[0].startswith("Too many open files")
