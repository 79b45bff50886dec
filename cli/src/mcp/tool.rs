//! A tool is a name, a description, and a function from typed arguments to text.

use std::sync::Arc;

use assessor_core::Error;
use rmcp::model::{JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

type Run = dyn Fn(JsonObject) -> Result<String, Error> + Send + Sync;

#[derive(Clone)]
pub struct Tool {
    pub definition: rmcp::model::Tool,
    run: Arc<Run>,
}

impl Tool {
    /// The doc comments on the fields of `A` are what the agent reads about each argument.
    pub fn new<A: DeserializeOwned + JsonSchema + 'static>(
        name: &'static str,
        description: &'static str,
        run: fn(A) -> Result<String, Error>,
    ) -> Self {
        let definition = rmcp::model::Tool::new(name, description, JsonObject::new())
            .with_input_schema::<A>()
            .annotate(ToolAnnotations::new().read_only(true).open_world(false));
        let invalid = |error| Error::new(format!("the arguments are not valid: {error}"));
        let run = move |arguments: JsonObject| run(serde_json::from_value(arguments.into()).map_err(invalid)?);
        Self { definition, run: Arc::new(run) }
    }

    pub fn call(&self, arguments: JsonObject) -> Result<String, Error> {
        self.refuse_unknown(&arguments)?;
        Ok(anstream::adapter::strip_str(&(self.run)(arguments)?).to_string())
    }

    /// A misspelt argument would give the answer to another question. Serde cannot refuse one beside `flatten`.
    fn refuse_unknown(&self, arguments: &JsonObject) -> Result<(), Error> {
        let properties = self.definition.input_schema.get("properties").and_then(serde_json::Value::as_object);
        let known: Vec<&str> = properties.into_iter().flat_map(JsonObject::keys).map(String::as_str).collect();
        match arguments.keys().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(Error::new(format!("there is no argument {name:?}; give {}", known.join(", ")))),
            None => Ok(()),
        }
    }
}
