//! When a Python package counts as used.

use super::names::{PLAINLY_NAMED, has_known_package, import_names, is_known, letters};
use crate::ecosystem::{Dependency, Pin, Table, Usage, Use, listed_for};
use crate::patterns::fits_any;
use crate::rubric::Term;

const LOADED_BY_OTHERS: &[&str] = &[
    "psycopg*",
    "asyncpg",
    "pg8000",
    "mysqlclient",
    "pymysql",
    "aiomysql",
    "aiosqlite",
    "pyodbc",
    "hiredis",
    "gunicorn",
    "uvicorn*",
    "hypercorn",
    "daphne",
    "uwsgi",
    "waitress",
    "gevent",
    "eventlet",
    "uvloop",
    "httptools",
    "greenlet",
    "tzdata",
    "setuptools",
    "wheel",
    "pip",
    "certifi",
    "typing-extensions",
    "importlib-*",
    "exceptiongroup",
    "backports*",
    "eval-type-backport",
    "*-stubs",
    "types-*",
    "nvidia-*",
    "*-binary",
    "pytest*",
];
const COMPANIONS: Table = &[
    ("flask", &["werkzeug", "jinja2", "itsdangerous", "click", "blinker", "markupsafe", "python-dotenv", "colorama"]),
    ("flask-sqlalchemy", &["sqlalchemy"]),
    ("flask-migrate", &["alembic", "mako"]),
    ("*wtf*", &["wtforms", "email-validator"]),
    ("django", &["asgiref", "sqlparse", "pytz", "pillow", "argon2-cffi", "bcrypt", "redis", "pymemcache"]),
    ("djangorestframework", &["pyyaml", "uritemplate", "inflection", "markdown", "pygments", "coreapi"]),
    ("django-storages", &["boto3"]),
    (
        "fastapi",
        &[
            "starlette",
            "pydantic",
            "python-multipart",
            "jinja2",
            "httpx",
            "itsdangerous",
            "aiofiles",
            "websockets",
            "anyio",
        ],
    ),
    ("starlette", &["python-multipart", "jinja2", "httpx", "itsdangerous", "anyio"]),
    ("uvicorn", &["h11", "click", "websockets", "watchfiles"]),
    (
        "pydantic*",
        &["pydantic", "pydantic-core", "annotated-types", "email-validator", "python-dotenv", "typing-inspection"],
    ),
    ("requests", &["urllib3", "idna", "charset-normalizer", "chardet", "pysocks"]),
    ("httpx", &["httpcore", "h11", "h2", "anyio", "sniffio", "idna", "socksio"]),
    ("aiohttp", &["aiosignal", "frozenlist", "multidict", "yarl", "aiodns", "async-timeout"]),
    ("pandas", &["numpy", "python-dateutil", "pytz", "openpyxl", "xlrd", "xlsxwriter", "pyarrow", "tabulate", "lxml"]),
    ("python-dateutil", &["six"]),
    ("twisted", &["zope-interface", "incremental", "hyperlink", "pyopenssl", "cryptography", "service-identity"]),
    ("scrapy", &["twisted", "parsel", "itemadapter", "w3lib"]),
    ("beautifulsoup4", &["soupsieve", "lxml", "html5lib"]),
    ("google-api-python-client", &["google-auth", "google-auth-httplib2", "httplib2"]),
    ("boto3", &["botocore", "jmespath", "s3transfer"]),
    ("celery", &["redis", "kombu", "amqp", "billiard", "vine", "flower"]),
    ("jinja2", &["markupsafe"]),
    ("click", &["colorama"]),
    ("anyio", &["sniffio"]),
    ("typer", &["click", "rich", "shellingham"]),
    ("passlib", &["bcrypt", "argon2-cffi"]),
    ("pyjwt", &["cryptography"]),
    ("python-jose", &["cryptography"]),
    ("pymysql", &["cryptography"]),
    ("cryptography", &["cffi", "pycparser"]),
    ("pymongo", &["dnspython"]),
    ("motor", &["pymongo"]),
    ("sqlmodel", &["sqlalchemy"]),
    ("alembic", &["sqlalchemy", "mako"]),
    (
        "*transformers",
        &["torch", "accelerate", "sentencepiece", "tokenizers", "safetensors", "protobuf", "bitsandbytes"],
    ),
    ("qrcode", &["pillow"]),
    ("plotly", &["kaleido"]),
    ("*markdown*", &["pygments"]),
    ("grpcio*", &["protobuf", "grpcio", "grpcio-tools"]),
];
/// Packages that nobody asks for by name. A list with several is a dump of all that was installed.
const SIGNS_OF_A_DUMP: &[&str] = &[
    "certifi",
    "idna",
    "charset-normalizer",
    "markupsafe",
    "itsdangerous",
    "pycparser",
    "sniffio",
    "h11",
    "annotated-types",
    "pydantic-core",
    "asgiref",
    "sqlparse",
    "soupsieve",
    "zipp",
    "pluggy",
    "iniconfig",
    "kiwisolver",
    "cycler",
    "multidict",
    "yarl",
    "frozenlist",
    "async-timeout",
];
const LEAST_SIGNS_OF_A_DUMP: usize = 3;

pub const TERMS: &[Term] = &[
    Term::List("Python drivers, servers and backports that need no import", LOADED_BY_OTHERS),
    Term::Table("Python packages, and those that they load", COMPANIONS),
    Term::List("Python packages that show a list to be a dump of an environment", SIGNS_OF_A_DUMP),
    Term::Number("least of these in a dump", LEAST_SIGNS_OF_A_DUMP as u64),
];

/// The packages that this one is known to bring along or to load.
pub fn companions(package: &str) -> impl Iterator<Item = &'static str> {
    listed_for(COMPANIONS, package)
}

pub(super) fn use_of(dependency: &Dependency, usage: &Usage<'_>) -> Use {
    let key = dependency.key.as_str();
    let named = usage.spellings(|| usage.telling_names().map(letters));
    // A package that is there to be imported is not used by a list that holds its name.
    let is_backend = !fits_any(key, PLAINLY_NAMED) && (usage.is_needed_by_another(key) || is_quoted(key, usage));
    let is_named = usage.configures(key) || import_names(key).any(|name| named.contains(&name));
    if is_named
        || is_backend
        || fits_any(key, LOADED_BY_OTHERS)
        || usage.has_companion(key, COMPANIONS)
        || usage.serves_generated_code(key)
    {
        return Use::Used;
    }
    // A dump beside a manifest also pins its ranges, which were still chosen by hand.
    let is_in_dump = dependency.pin == Pin::Exact
        && !dependency.requirement.starts_with(['>', '^', '~'])
        && SIGNS_OF_A_DUMP.iter().filter(|sign| usage.declared.contains(*sign)).count() >= LEAST_SIGNS_OF_A_DUMP;
    // A word that several packages start with is only their namespace.
    let is_its_module = |word: &str| {
        let mut namesakes = usage.declared.iter().filter(|other| other.split('-').next() == Some(word));
        usage.imports(word) && !has_known_package(word) && namesakes.nth(1).is_none()
    };
    // The package may be the source of an import that nothing else accounts for, or of one named as its first word.
    let may_be_imported = || {
        usage.strays.iter().any(|stray| !has_known_package(stray))
            || key.split_once('-').is_some_and(|(first, _)| is_its_module(first))
    };
    // A plug-in is found through its host's entry points.
    let may_be_a_plugin =
        key.split('-').any(|part| part != key && (usage.declared.contains(part) || part == "opentelemetry"))
            || key.rsplit_once('-').is_some_and(|(host, _)| usage.declared.contains(host));
    if is_in_dump || !is_known(key) && (may_be_a_plugin || may_be_imported()) { Use::Unknown } else { Use::Unused }
}

fn is_quoted(key: &str, usage: &Usage<'_>) -> bool {
    let names: Vec<String> = import_names(key).collect();
    usage.strings.iter().any(|string| names.contains(&letters(string)))
}
