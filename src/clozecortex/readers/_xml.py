"""XML, with no entity expanded and nothing fetched."""

from lxml import etree

SAFELY = {"resolve_entities": False, "no_network": True, "remove_comments": True}


def parse_xml(raw: bytes) -> etree._Element:
    """Raises ValueError or XMLSyntaxError for a damaged file, and for one that needs entities."""
    root = etree.fromstring(raw, etree.XMLParser(**SAFELY))
    # Left in place, an entity would silently cut its word short.
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        raise ValueError(
            f"line {entity.sourceline} uses the entity {entity.text}, which is not expanded"
        )
    return root
