// Markdown, HTML and the plain formats.

import { flooded } from "./making.js";

export const MARKDOWN = [
  ...["«(»", "«[»", "«{»", "«<»", "«]»", "«![»", "«[a](»", "«[»a«]»", "«[»a«](b)»", "«[a][»", "«[^»", "«[[»", "«>»"],
  ...["«- »", "«1. »", "«*a »", "«*a_ »", "«**a »«b** »", "«`a``»", "«<div>»", "«<a href=»", "«<!--»", "«{{»", "«{%»"],
  ...["«&»", "«\\»", "«#»", "«|a»\n«|-»\n«|b»", "«|a»\n«|-»\n«b\n»", "[a](«../»)", "[a](«b/»)", "«$»", "«~~a »"],
  ...["«Some plain words.\n»", "«[a](gone.md)\n»", "«[a](b§.md)\n»", "«[a](README.md#b§)\n»", "«[a§]: b.md\n»"],
  ...["«# Title\n»", "«# A§\n[a](#a§)\n»", "«- [ ] TODO\n»", "«```\n»", "«`src/a§.js`\n»", "«---\n»", "«Status: a\n»"],
  ...["```sh\n«npm run a§\n»```", "```sh\n«cd src\n»```", "```sh\n«$(»\n```", "«`make a§`\n»", "«<img src=a§>\n»"],
];

const HTML = [
  ...["«(»", "«<»", "«<div>»", "«<div>»«</div>»", "«</a>»", "«<a href='»", "<a «b=c »>", "«<!--»", "«<script>»"],
  ...["«<a href='gone§.html'>a</a>\n»", "«<script src='a§.js'></script>\n»", "«&amp»"],
];

const PLAIN = ["«(»", "«[»", "«`»", "«`a <»", "«link:»", "«A\n=\n»", "«.. code-block:: sh\n\n  make a§\n»", "«----\n»"];

export const DOCUMENTS = [
  ...flooded("README.md", MARKDOWN),
  ...flooded(["AGENTS.md", "docs/adr/0001-a.mdx"], MARKDOWN),
  ...flooded(["index.html", "docs/a.html"], HTML),
  ...flooded(["README.rst", "docs/a.adoc", "docs/a.txt", "LICENSE"], PLAIN),
];
