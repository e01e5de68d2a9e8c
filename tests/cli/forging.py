"""Results files with entries of the test's choice, which pass for gamesweep's own."""
import ctypes
import ctypes.util
from contextlib import contextmanager
from pathlib import Path

import h5py


@contextmanager
def forged(path):
    """Opens the file for writing, and then seals it, as a faulty build would have."""
    with h5py.File(path, "r+") as file:
        yield file
    checksum = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits
    checksum.argtypes, checksum.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_uint64
    contents = Path(path).read_bytes()
    Path(path).write_bytes(contents + b"GSSEAL01" + checksum(contents, len(contents)).to_bytes(8, "little"))
