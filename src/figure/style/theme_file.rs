//! A theme file: a built-in theme with some roles overridden.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use super::theme::{ACCENTS, ColorSlot, Theme};
use crate::error::Error;
use crate::input::{Source, toml_file};
use crate::scene::Color;

const EXAMPLE: &str = r##"each line sets a role, such as page = "#fffdf5""##;

impl Theme {
    /// Reads a theme file: TOML that starts from a built-in theme and overrides colours by role.
    ///
    /// ```
    /// use kilim::{Source, Theme};
    ///
    /// let theme = Theme::read(&Source::new("mine.toml", "base = 'dark'\npage = '#101820'"))?;
    /// assert_ne!(theme, Theme::dark());
    /// # Ok::<(), kilim::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the file is not TOML, names an unknown role or gives a role no colour.
    pub fn read(source: &Source) -> Result<Theme, Error> {
        let mut entries: BTreeMap<Spanned<String>, Spanned<Value>> =
            toml_file::parse(source, EXAMPLE)?;
        entries.remove("version");
        let mut theme = Theme::default();
        if let Some(base) = entries.remove("base") {
            let named = base.get_ref().as_str().and_then(Theme::named);
            theme = named.filter(|theme| !theme.follows_page).ok_or_else(|| {
                let hint = r#"the base is "light", "dark" or "print""#;
                source.error(base.span(), "this is no built-in theme").with_hint(hint)
            })?;
        }
        for (key, value) in entries {
            let roles = theme.roles();
            let names = roles.each_ref().map(|(name, _)| *name).join(", ");
            let Some((name, role)) = roles.into_iter().find(|(name, _)| name == key.get_ref())
            else {
                let message = format!("unknown role `{}`", key.get_ref());
                let hint = format!("the roles are {names}");
                return Err(source.error(key.span(), message).with_hint(hint));
            };
            assign(role, value.get_ref()).map_err(|wanted| {
                let message = format!("`{name}` is not set to a colour");
                source.error(value.span(), message).with_hint(format!("give {wanted}"))
            })?;
        }
        Ok(theme)
    }
}

/// The error says what the role takes.
fn assign(role: ColorSlot<'_>, value: &Value) -> Result<(), &'static str> {
    let color = |value: &Value| value.as_str().and_then(Color::parse);
    let colors =
        value.as_array().and_then(|values| values.iter().map(color).collect::<Option<Vec<_>>>());
    match role {
        ColorSlot::One(slot) => *slot = color(value).ok_or(r##"a colour such as "#1c4587""##)?,
        ColorSlot::Optional(slot) if value.as_str() == Some("none") => *slot = None,
        ColorSlot::Optional(slot) => {
            *slot = Some(color(value).ok_or(r##"a colour such as "#1c4587", or "none""##)?)
        }
        ColorSlot::Accents(slot) => {
            let given = colors.filter(|colors| (1..=ACCENTS).contains(&colors.len()));
            let given = given.ok_or(r##"one to four colours: ["#7a2fb5", "#00786b"]"##)?;
            slot[..given.len()].copy_from_slice(&given);
        }
        ColorSlot::Tiers(slot) => {
            let distinct =
                |colors: &[Color; 4]| (1..4).all(|index| !colors[..index].contains(&colors[index]));
            let tiers = colors.and_then(|colors| colors.try_into().ok()).filter(distinct);
            *slot = tiers.ok_or(r##"four different colours, darkest first: ["#1c4587", "#2f78c4", "#62aee6", "#b4dff7"]"##)?;
        }
    }
    Ok(())
}
