//! XML, such as OpenSudoku's: read as the JSON document in which attributes and child elements are keys.

use quick_xml::XmlVersion;
use quick_xml::events::Event;
use serde_json::json;

use super::document;
use super::json_value::MAX_NESTING;
use super::sample::{Detection, TextSample};
use crate::input::error::Refusal;
use crate::input::grid::Content;
use crate::input::options::ReadOptions;
use crate::input::window::lines;

pub(super) fn detect(sample: TextSample<'_>) -> Result<Detection, Refusal> {
    let is_xml = matches!(sample.first, [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..]) && !sample.is_converted;
    Ok(if is_xml { Detection::Document(to_lines) } else { Detection::No })
}

/// An element that is still open.
#[derive(Default)]
struct Element {
    /// Names, each with the JSON of its attribute or of its run of child elements.
    members: Vec<(String, Vec<String>)>,
    text: String,
    /// The line ends since the element before it began, which go before its JSON so that lines keep their numbers.
    line_ends: usize,
}

impl Element {
    fn add(&mut self, name: &str, json: String) {
        match self.members.last_mut() {
            Some((last, values)) if last == name => values.push(json),
            _ => self.members.push((name.to_owned(), vec![json])),
        }
    }

    fn into_json(mut self) -> String {
        let (lines, text) = ("\n".repeat(self.line_ends), text_to_json(&self.text));
        if self.members.is_empty() {
            return lines + &text;
        } else if !self.text.trim().is_empty() {
            self.add("text", text);
        }
        let member = |(name, values): &(String, Vec<String>)| match &values[..] {
            [value] => format!("{}:{value}", json!(name)),
            _ => format!("{}:[{}]", json!(name), values.join(",")),
        };
        format!("{lines}{{{}}}", self.members.iter().map(member).collect::<Vec<_>>().join(","))
    }
}

/// Text with a puzzle on each of several lines is a list of them.
fn text_to_json(text: &str) -> String {
    let grids: Vec<_> = text
        .lines()
        .map(|line| (line.trim(), Content::of(line.as_bytes())))
        .filter(|(_, content)| content.is_grid())
        .collect();
    match grids.iter().filter(|(_, content)| matches!(content, Content::Open(_))).count() {
        0 | 1 => json!(text).to_string(),
        _ => json!(grids.iter().map(|&(line, _)| line).collect::<Vec<_>>()).to_string(),
    }
}

fn to_lines(text: &[u8], options: &ReadOptions) -> Result<Option<Vec<u8>>, Refusal> {
    let text = String::from_utf8_lossy(text);
    let mut reader = quick_xml::Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    match to_json(&text, &mut reader) {
        Ok(json) => document::to_lines(json.as_bytes(), options),
        // Free text may begin with a tag.
        Err(_) if !text.starts_with("<?xml") => Ok(None),
        Err(error) => {
            let line = 1 + text.bytes().take(reader.buffer_position() as usize).filter(|&byte| byte == b'\n').count();
            Err(Refusal::Unreadable(format!("the XML is damaged or cut short: {error} at line {line}")))
        }
    }
}

fn to_json(text: &str, reader: &mut quick_xml::Reader<&[u8]>) -> Result<String, Box<dyn std::error::Error>> {
    let (mut open, mut element, mut last_start) = (Vec::new(), Element::default(), 0);
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event()? {
            Event::Start(_) if open.len() == MAX_NESTING / 2 => return Err("elements nested too deep".into()),
            Event::Start(tag) => {
                let line_ends = lines(&text.as_bytes()[last_start..=start]).count() - 1;
                // Text before a child, such as `<br/>`, is parted from the text after it.
                element.text.push('\n');
                open.push(std::mem::replace(&mut element, Element { line_ends, ..Element::default() }));
                last_start = start;
                for attribute in tag.attributes() {
                    let attribute = attribute?;
                    let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
                    element.add(attribute.key.as_ref(), json!(value).to_string());
                }
            }
            Event::End(tag) => {
                let closed = std::mem::replace(&mut element, open.pop().ok_or("an end tag too many")?);
                element.add(tag.name().as_ref(), closed.into_json());
            }
            Event::Text(text) => element.text += &text.xml10_content(),
            Event::CData(text) => element.text += &text.xml10_content(),
            Event::GeneralRef(name) => {
                element.text += &quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default()
            }
            Event::Eof if open.is_empty() && element.text.trim().is_empty() => return Ok(element.into_json()),
            Event::Eof => return Err("the root element does not end the text".into()),
            _ => {}
        }
    }
}
