"""The classes that an article is coded into."""

STATUSES = ("reported", "planned", "mentioned", "none")
POPULATIONS = ("General Population", "Business", "Legal", "Labor", "Agricultural", "Education", "Medical", "Media")
EVENT_TYPES = (
    "Government Policies",
    "Employment and Wages",
    "Energy and Resources",
    "Economic Policies",
    "Housing",
    "Other",
)
CLASSES = {"population": POPULATIONS, "event_type": EVENT_TYPES}
