//! The phrases that show a practice, in any letter case.

/// Where a phrase may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// A line of shipped source that is no comment, import or test.
    Code,
    /// A template, a page or a component.
    Markup,
    /// A line of a settings file or a manifest that is no comment.
    Settings,
}

pub struct Sign {
    pub media: &'static [Medium],
    /// With a bar between them, which keeps a long list short.
    phrases: &'static str,
    /// The modules whose import shows it too, with all inside them. A `*` at the end of one stands for any rest.
    modules: &'static str,
}

impl Sign {
    pub fn phrases(&self) -> impl Iterator<Item = &'static str> + use<> {
        listed(self.phrases)
    }

    pub fn modules(&self) -> impl Iterator<Item = &'static str> + use<> {
        listed(self.modules)
    }
}

fn listed(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.split(" | ").filter(|item| !item.is_empty())
}

const CODE: &[Medium] = &[Medium::Code];
const MARKUP: &[Medium] = &[Medium::Markup];
const PAGE: &[Medium] = &[Medium::Code, Medium::Markup];
const CONFIGURED: &[Medium] = &[Medium::Code, Medium::Settings];

pub static ALL: &[&Sign] = &[
    &STRUCTURED_LOGGING,
    &LOG_RECORD,
    &JSON_WRITER,
    &METRICS_OR_TRACING,
    &OUTBOUND_CALL,
    &TIMEOUT,
    &RETRY,
    &SERVER,
    &WEB_FRAMEWORK,
    &NATIVE_INTERFACE,
    &ROUTER,
    &FORM_FIELD,
    &LABEL,
    &ERROR_STATE,
    &ARGUMENT_PARSER,
    &ARGUMENTS,
    &USAGE,
    &EXIT_CODE,
    &CONTRACT,
    &API_VERSION,
    &VALIDATION,
    &REQUEST_LIMIT,
];

pub static STRUCTURED_LOGGING: Sign = Sign {
    media: CONFIGURED,
    phrases: "JsonFormatter | json_formatter | JsonLogFormatter | JsonLayout | JsonTemplateLayout | JsonEncoder\" | \
        LogstashEncoder | logging.structured | structlog. | lograge.enabled | SemanticLogger | log.json=true | \
        log.console.json | AddJsonConsole | ILogger< |  logger: true | {logger: true |  logger: { | @Slf4j | @Log4j2 | \
        Formatters::JSON | log::kv | , extra={ | format='{\"",
    modules: "structlog | pythonjsonlogger | loguru | logfire | ecs_logging | json_log* | logfmt* | eliot | \
        aws_lambda_powertools | django_structlog | pino* | nestjs-pino | hono-pino | winston* | nest-winston | \
        express-winston | bunyan | roarr | tslog | log4js | loglayer | @logtape | @logtail | @aws-lambda-powertools | \
        @google-cloud/logging* | firebase-functions/logger | log/slog | golang.org/x/exp/slog | go.uber.org/zap | \
        github.com/sirupsen/logrus | github.com/rs/zerolog | github.com/go-kit/log | github.com/go-kit/kit/log | \
        github.com/go-logr | github.com/apex/log | github.com/charmbracelet/log | github.com/hashicorp/go-hclog | \
        github.com/go-chi/httplog | k8s.io/klog | slog* | structured_logger | json_env_logger | kv_log_macro | \
        org.slf4j | org.apache.logging.log4j | net.logstash | com.google.common.flogger | io.github.oshai | \
        mu.KotlinLogging | semantic_logger | lograge | ougai | logstash* | LogStasher | Serilog | NLog | \
        Microsoft.Extensions.Logging | Monolog | OSLog | os.log",
};
/// With a [`JSON_WRITER`] close by, it is a structured log of the project's own making.
pub static LOG_RECORD: Sign = Sign {
    media: CODE,
    phrases: "logging.Formatter) | record.levelname | \"level\": | 'level': | level: ' | level: \" | { level, | \
        {level, | json:\"level | \"event\": | 'event': | .formatter = ",
    modules: "",
};
pub static JSON_WRITER: Sign = Sign {
    media: CODE,
    phrases: "return json.dumps( | print(json.dumps( | info(json.dumps( | write(json.dumps( | log(JSON.stringify( | \
        info(JSON.stringify( | error(JSON.stringify( | ](JSON.stringify( | write(JSON.stringify( | \
        write(`${JSON.stringify( | json.NewEncoder(os.Std | puts JSON. | puts({ | }.to_json | JSON.generate( | \
        JSON.dump(",
    modules: "",
};
pub static METRICS_OR_TRACING: Sign = Sign {
    media: CONFIGURED,
    phrases: "\"/metrics\" | '/metrics' | GET /metrics | opentelemetry-instrument | opentelemetry-javaagent | \
        ddtrace-run | dd-trace/init | newrelic-admin | auto-instrumentations-node | Sentry.init | Sentry::init | \
        AddOpenTelemetry | AddApplicationInsights | [observability] | \"observability\": { | TraceLayer:: | \
        #[instrument",
    modules: "opentelemetry* | @opentelemetry | go.opentelemetry.io | io.opentelemetry | @vercel/otel | prometheus* | \
        prom-client | express-prom* | fastify-metrics | @willsoto/nestjs-prometheus | @hono/prometheus | @hono/otel | \
        starlette_exporter | starlette_prometheus | django_prometheus | aioprometheus | github.com/prometheus | \
        io.prometheus | axum_prometheus | actix_web_prom* | io.micrometer | com.codahale.metrics | \
        org.eclipse.microprofile.metrics | statsd* | aiostatsd | hot-shots | node-statsd | datadog* | @datadog | \
        ddtrace | dd-trace | github.com/DataDog | gopkg.in/DataDog | newrelic* | github.com/newrelic | elasticapm | \
        elastic-apm-node | go.elastic.co/apm | sentry* | @sentry | io.sentry | github.com/getsentry | rollbar | \
        bugsnag | @bugsnag | honeybadger | appsignal | airbrake | yabeda | applicationinsights | aws_xray_sdk | \
        aws-xray-sdk* | opencensus | go.opencensus.io | opentracing | github.com/opentracing | jaeger* | zipkin* | \
        expvar | github.com/VictoriaMetrics | github.com/rcrowley/go-metrics | tracing | tracing_* | \
        metrics::counter | metrics::gauge | metrics::histogram | metrics_exporter* | autometrics | \
        System.Diagnostics.Metrics | com.google.firebase.crashlytics",
};

pub static OUTBOUND_CALL: Sign = Sign {
    media: CODE,
    phrases: "await fetch( | = fetch( | return fetch( | http.NewRequest | http.Get( | http.Post( | HttpClient | \
        RestTemplate | Net::HTTP | urlopen( | URLSession | curl_exec",
    modules: "requests | httpx | urllib3 | aiohttp | axios | got | ky | node-fetch | undici | superagent | reqwest | \
        ureq | okhttp3 | retrofit2 | faraday | httparty | GuzzleHttp",
};
pub static TIMEOUT: Sign = Sign {
    media: CONFIGURED,
    phrases: "timeout= | timeout = | timeout: | .timeout( | _timeout | WithTimeout | WithDeadline | ConnectTimeout | \
        ReadTimeout | RequestTimeout | timeoutMs | timeoutInterval | AbortController | httpx.",
    modules: "",
};
pub static RETRY: Sign = Sign {
    media: CONFIGURED,
    phrases: "retry | retries | backoff | max_attempts | maxAttempts",
    modules: "tenacity | backoff | stamina | ky | got | @tanstack/react-query | swr | Polly | \
        io.github.resilience4j",
};

pub static SERVER: Sign = Sign {
    media: CODE,
    phrases: ".listen( | ListenAndServe | uvicorn.run( | serve_forever( | = FastAPI( | = Flask( | web.run_app( | \
        Bun.serve( | Deno.serve( | axum::serve( | HttpServer::new | TcpListener::bind | HttpServer.create( | \
        @SpringBootApplication | gin.Default( | echo.New( | fiber.New( | = express() | = new Hono | Sinatra::Base | \
        =FastAPI( | =Flask( | =express() | =new Hono",
    modules: "",
};
pub static WEB_FRAMEWORK: Sign = Sign {
    media: CODE,
    phrases: "createServer(",
    modules: "flask | fastapi | aiohttp | http.server | express | fastify | koa | hono | @nestjs/core | sinatra",
};
pub static NATIVE_INTERFACE: Sign = Sign {
    media: CODE,
    phrases: "",
    modules: "SwiftUI | UIKit | AppKit | androidx | android | javax.swing | javafx | tkinter | PyQt* | PySide* | \
        pygame | Godot | UnityEngine | System.Windows | Avalonia | egui | eframe | iced | bevy | fyne.io | \
        react-native | streamlit | gradio",
};

pub static ROUTER: Sign = Sign {
    media: PAGE,
    phrases: "<Route | createRouter( | <router-view | <router-outlet | urlpatterns | routes.draw | hashchange | \
        pushState( | .html\">",
    modules: "react-router* | @tanstack/react-router | vue-router | @angular/router | wouter | next/link | \
        next/navigation | @remix-run | @solidjs/router",
};
pub static FORM_FIELD: Sign = Sign {
    media: MARKUP,
    phrases: "<input type=\"text | <input type=\"email | <input type=\"password | <input type=\"number | \
        <input type=\"search | <input name | <input id | <input value | <input placeholder | <input v-model | \
        <input bind: | <textarea  | <select  | placeholder= | .text_field",
    modules: "",
};
pub static LABEL: Sign = Sign {
    media: MARKUP,
    phrases: "<label | Label> | aria-label | label= | .label  | label_tag | {...props} | v-bind=\"$attrs",
    modules: "",
};
pub static ERROR_STATE: Sign = Sign {
    media: PAGE,
    phrases: "ErrorBoundary | errorElement | setError | isError | {error | {{ error | error && | if error | .errors | \
        \"error\" | role=\"alert | toast.error | variant: \"destructive | errorMessage | showError | NotFound | \
        errorhandler( | flash[ | alert-danger | th:errors",
    modules: "",
};

pub static ARGUMENT_PARSER: Sign = Sign {
    media: CODE,
    phrases: "flag.Parse( | OptionParser | getopt_long( | getopts ",
    modules: "argparse | optparse | click | typer | docopt | fire | cleo | cyclopts | commander | yargs | cac | \
        meow | citty | clipanion | @oclif | clap | structopt | argh | bpaf | github.com/spf13/cobra | \
        github.com/spf13/pflag | github.com/urfave/cli | github.com/alecthomas/kong | picocli | \
        com.github.ajalt.clikt | thor | System.CommandLine | ArgumentParser | Symfony\\Component\\Console",
};
pub static ARGUMENTS: Sign = Sign {
    media: CODE,
    phrases: "sys.argv | \"$@\" | process.argv | os.Args | env::args | ARGV | args[0] | args.length",
    modules: "",
};
pub static USAGE: Sign = Sign { media: CODE, phrases: "--help | usage:", modules: "" };
pub static EXIT_CODE: Sign = Sign {
    media: CODE,
    phrases: "exit( | exit 1 | exit 2 | exitCode | exit_code | EXIT_FAILURE | log.Fatal | abort  | abort( | \
        ClickException | parser.error( | fn main() ->  | CheckErr(",
    modules: "",
};

pub static CONTRACT: Sign = Sign {
    media: CONFIGURED,
    phrases: "openapi | swagger | springdoc | = FastAPI( | initTRPC | drf_spectacular | NinjaAPI( | utoipa | \
        typeDefs",
    modules: "",
};
pub static API_VERSION: Sign = Sign {
    media: CONFIGURED,
    phrases: "\"/v1 | '/v1 | \"/v2 | '/v2 | /api/v1 | /api/v2 | /api/v3 | \"api/v | 'api/v | \"v1/ | namespace :v | \
        api-version | ApiVersion( | enableVersioning | accept-version | :/v1 | .v1;",
    modules: "",
};
pub static VALIDATION: Sign = Sign {
    media: CODE,
    phrases: "validat | @Valid | safeParse( | is_valid( | binding:\" | params.require( | .permit( | BadRequest | \
        BAD_REQUEST | status(400 | status(422 | code(400 | status: 400 | status 400 | halt 400 | halt 422 | \
        abort(400 | status_code=400 | status_code=422 | ), 400 | writeHead(400 | UnprocessableEntity",
    modules: "pydantic | marshmallow | cerberus | jsonschema | zod | joi | yup | ajv | valibot | @sinclair/typebox | \
        class-validator | express-validator | validator | garde",
};
pub static REQUEST_LIMIT: Sign = Sign {
    media: CONFIGURED,
    phrases: "ratelimit | rate_limit | rate-limit | rate.NewLimiter | limiter | throttl | Rack::Attack | \
        MAX_CONTENT_LENGTH | MaxBytesReader | BodyLimit | limit: ' | limit: \" | max-request-size | \
        client_max_body_size | Bucket4j",
    modules: "slowapi | flask_limiter | express-rate-limit | @fastify/rate-limit | tower_governor | \
        github.com/go-chi/httprate",
};
