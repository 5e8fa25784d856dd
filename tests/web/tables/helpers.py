from bs4 import BeautifulSoup

LIVE = {"Table-Live": "1"}


def press(client, address, label, page=None, **typed):
    """Send the form of the first button that reads so, as a browser without JavaScript would."""
    soup = BeautifulSoup((page or client.get(address)).text, "html.parser")
    buttons = soup.select("form button:not([type=button])")
    button = next(b for b in buttons if label in b.text or label == b.get("aria-label"))
    hidden = button.find_parent("form").select("input[type=hidden]")
    fields = {each["name"]: each["value"] for each in [*hidden, button] if each.get("name")}
    return client.post(address, fields | typed, follow=True)
