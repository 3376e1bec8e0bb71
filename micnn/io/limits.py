"""How much micnn takes in. Tables on disk that are read row by row have no limit."""

from zipfile import ZipFile

from micnn.errors import MicnnError

MEGABYTE = 2**20
# Also the limit of any file that must be held in memory whole.
MAX_UPLOAD_BYTES = 500 * MEGABYTE
MAX_UNPACKED_BYTES = 2000 * MEGABYTE
MAX_UNPACKED_FILES = 200_000
# Word's XML takes many times its size in memory once parsed.
MAX_DOCUMENT_XML_BYTES = 200 * MEGABYTE
MAX_MARKUP_BYTES = 50 * MEGABYTE
MAX_ROW_CHARACTERS = 50_000_000


def check_size(size: int, limit: int, what: str = "The file is") -> None:
    if size > limit:
        raise MicnnError(
            f"{what} {size / MEGABYTE:,.0f} MB; the limit is {limit // MEGABYTE:,} MB. Split it into smaller files."
        )


def check_unpacked(archive: ZipFile, limit: int = MAX_UNPACKED_BYTES, suffix: str = "") -> None:
    """Refuse an archive by the sizes that it declares; zipfile never unpacks more than those."""
    members = [member for member in archive.infolist() if member.filename.endswith(suffix)]
    check_size(sum(member.file_size for member in members), limit, "Unpacked, the file is")
