//! The names that Python packages are imported by.

use crate::ecosystem::{Table, listed_for};
use crate::patterns::fits_any;
use crate::rubric::Term;

const IMPORT_NAMES: Table = &[
    ("absl-py", &["absl"]),
    ("apache-airflow*", &["airflow"]),
    ("argon2-cffi", &["argon2"]),
    ("attrs", &["attr"]),
    ("beautifulsoup4", &["bs4"]),
    ("biopython", &["Bio"]),
    ("djangorestframework", &["rest_framework"]),
    ("djangorestframework-simplejwt", &["rest_framework_simplejwt"]),
    ("django-filter", &["django_filters"]),
    ("django-oauth-toolkit", &["oauth2_provider"]),
    ("dnspython", &["dns"]),
    ("faiss-*", &["faiss"]),
    ("gitpython", &["git"]),
    ("google-api-python-client", &["googleapiclient", "apiclient"]),
    ("google-auth", &["google.auth", "google.oauth2"]),
    ("google-cloud-aiplatform", &["vertexai"]),
    ("google-cloud-iam", &["google.cloud.iam_credentials", "google.cloud.iam_admin"]),
    ("grpcio*", &["grpc"]),
    ("matplotlib", &["mpl_toolkits", "pylab"]),
    ("mysql-connector-python", &["mysql"]),
    ("mysqlclient", &["MySQLdb"]),
    ("openai-agents", &["agents"]),
    ("openai-whisper", &["whisper"]),
    ("opencv-*", &["cv2"]),
    ("pdfminer-six", &["pdfminer"]),
    ("pillow", &["PIL"]),
    ("protobuf", &["google.protobuf"]),
    ("py-cord", &["discord"]),
    ("pycryptodome", &["Crypto"]),
    ("pycryptodomex", &["Cryptodome"]),
    ("pygobject", &["gi"]),
    ("pymongo", &["bson", "gridfs"]),
    ("pymupdf", &["fitz"]),
    ("pytelegrambotapi", &["telebot"]),
    ("pytest", &["_pytest", "py"]),
    ("python-telegram-bot", &["telegram"]),
    ("pywavelets", &["pywt"]),
    ("pywin32", &["win32api", "win32com", "win32con", "win32file", "win32gui", "pythoncom", "pywintypes"]),
    ("scikit-image", &["skimage"]),
    ("scikit-learn", &["sklearn"]),
    ("scikit-optimize", &["skopt"]),
    ("setuptools", &["pkg_resources"]),
    ("tensorflow*", &["tensorflow", "keras"]),
    ("umap-learn", &["umap"]),
    ("wxpython", &["wx"]),
];
/// Packages that are known to be imported by their own name, and by no other.
pub(super) const PLAINLY_NAMED: &[&str] = &[
    "aiofiles",
    "aiohttp",
    "anthropic",
    "arrow",
    "boto3",
    "celery",
    "click",
    "colorama",
    "django",
    "fastapi",
    "flask",
    "httpx",
    "jinja2",
    "jsonschema",
    "loguru",
    "markdown",
    "networkx",
    "nltk",
    "numpy",
    "openai",
    "pandas",
    "plotly",
    "psutil",
    "pydantic",
    "pyjwt",
    "python-dateutil",
    "python-dotenv",
    "pytz",
    "pyyaml",
    "redis",
    "requests",
    "rich",
    "scipy",
    "seaborn",
    "selenium",
    "six",
    "sqlalchemy",
    "streamlit",
    "stripe",
    "structlog",
    "tabulate",
    "tenacity",
    "toml",
    "torch",
    "tqdm",
    "transformers",
    "typer",
    "websockets",
    "google-cloud-*",
];
pub const TERMS: &[Term] = &[
    Term::Table("Python packages that are imported by another name", IMPORT_NAMES),
    Term::List("Python packages that are known to be imported by their own", PLAINLY_NAMED),
    Term::Group(super::usage::TERMS),
];

/// The one spelling that stands for all the spellings of a package's name.
pub fn normal(name: &str) -> String {
    name.to_ascii_lowercase().replace(['_', '.'], "-")
}

/// A name without its letter case, its separators or the version of an API.
pub fn letters(name: &str) -> String {
    let name = name.strip_suffix("_v1").or(name.strip_suffix("_v2")).unwrap_or(name);
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// The [`letters`] of each module that the package of this normal name may be imported as.
pub fn import_names(package: &str) -> impl Iterator<Item = String> {
    let without_start = ["python-", "py", "django-", "pytest-", "standard-", "legacy-"]
        .into_iter()
        .filter_map(|start| package.strip_prefix(start));
    let endings = [
        "-python",
        "-python-lib",
        "py",
        "-binary",
        "-client",
        "-sdk",
        "sdk",
        "-api",
        "-core",
        "-cpu",
        "-gpu",
        "-lib",
        "-headless",
        "-lts",
        "2",
        "3",
        "4",
    ];
    let without_end = endings.into_iter().filter_map(|end| package.strip_suffix(end));
    [package]
        .into_iter()
        .chain(without_start)
        .chain(without_end)
        .map(letters)
        .chain(listed_for(IMPORT_NAMES, package).map(letters))
}

pub fn provides(package: &str, module: &str) -> bool {
    let module = letters(module);
    import_names(package).any(|name| name == module)
}

/// Whether what the package is imported by is known for sure.
pub fn is_known(package: &str) -> bool {
    fits_any(package, PLAINLY_NAMED) || listed_for(IMPORT_NAMES, package).next().is_some()
}

/// Whether `module` is known to come from a certain package.
pub fn has_known_package(module: &str) -> bool {
    PLAINLY_NAMED.iter().any(|package| provides(package, module))
        || IMPORT_NAMES.iter().any(|(_, names)| names.contains(&module))
}
