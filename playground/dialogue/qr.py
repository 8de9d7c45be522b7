"""A link as a QR code, for a hall to scan."""

import segno

from playground.dialogue.addresses import only_on_this_computer

LONGEST_LINK = 1200  # a denser code cannot be read across a hall


def qr_code(link: str) -> tuple[str, str]:
    """The picture as an address, or else why there is none."""
    if only_on_this_computer(link):
        return "", "This address works only on this computer, so there is no QR code."
    if len(link) > LONGEST_LINK:
        return "", "This link is too long for a QR code that a phone could read."
    return segno.make_qr(link, error="L").png_data_uri(scale=12), ""
