import { raw, html as tag } from "hono/html";
import type { HtmlEscapedString } from "hono/utils/html";

/** HTML that is safe to put in a page. `String(markup)` gives its text. */
export type Markup = HtmlEscapedString;

/** What a template may hold. Text is escaped; null, undefined and false leave nothing. */
export type Content = Markup | string | number | null | undefined | false | readonly Content[];

/** A template that escapes all that is put in it, except other templates. Always quote attributes. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  // It gives a promise only when handed one, which `Content` rules out.
  return tag(strings, ...values) as Markup;
}

/** Takes text as HTML. It must hold nothing from a user. */
export function trusted(text: string): Markup {
  return raw(text);
}
