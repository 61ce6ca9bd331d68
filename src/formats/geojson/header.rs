//! What a file says about its coordinates. Other tools have their own uses for these members, so
//! one of another shape is no fault.

use serde::Deserialize;

use crate::formats::{json, scalar::Scalar};

/// `metadata.units`.
pub(super) fn units(text: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct File {
        metadata: Metadata,
    }
    #[derive(Deserialize)]
    struct Metadata {
        units: Scalar,
    }

    json::parse::<File>(text).ok()?.metadata.units.text().map(String::from)
}

/// The name in the `crs` member of 2008's GeoJSON, unless it is WGS 84 longitude and latitude.
pub(super) fn crs(text: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct File {
        crs: Crs,
    }
    #[derive(Deserialize)]
    struct Crs {
        properties: Name,
    }
    #[derive(Deserialize)]
    struct Name {
        #[serde(alias = "code", alias = "href")]
        name: Scalar,
    }

    let name = json::parse::<File>(text).ok()?.crs.properties.name;
    name.text().filter(|name| !name.ends_with("CRS84") && !name.ends_with("4326")).map(String::from)
}
