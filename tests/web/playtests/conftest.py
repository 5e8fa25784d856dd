import pytest
from django.urls import reverse


@pytest.fixture
def log(as_owner, game):
    """Opens the form once; each call sends it with these changes."""
    address = reverse("log_playtest", args=[game.slug])
    opened = as_owner.get(address).context["form"].initial
    return lambda **typed: as_owner.post(address, opened | typed)
