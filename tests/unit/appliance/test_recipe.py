"""What can be checked of the image's recipe without building it."""

import pytest
from packaging.utils import canonicalize_name

from image import lock, root
from image.common import BuildError


def test_the_lock_has_every_library_that_the_program_needs():
    packages = lock.read()
    wheels = {wheel.name: wheel.version for wheel in packages["wheels"]}
    debs = {package.name for package in packages["root"]}
    for wanted in lock.requirements():
        name = canonicalize_name(wanted.name)
        locked = lock.FROM_DEBIAN.get(name) in debs or wheels.get(name, "0") in wanted.specifier
        assert locked and (name in wheels or name in lock.FROM_DEBIAN), "run `make image-lock`"


def test_a_missing_library_stops_the_build(tmp_path):
    with pytest.raises(BuildError, match="the image has none: run `make image-lock`"):
        root.check_requirements(tmp_path)
