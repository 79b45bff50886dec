// Writes zips and tars, also such as no careful tool would.

import { deflateRawSync, gzipSync } from "node:zlib";

/** Little-endian numbers of `bytes` bytes each. */
function numbers(bytes, ...values) {
  const buffer = Buffer.alloc(bytes * values.length);
  values.forEach((value, place) => buffer.writeUIntLE(value, place * bytes, Math.min(bytes, 6)));
  return buffer;
}

const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1")));

/** The content of a zip's member. Gzip ends with the same checksum that zip needs. */
export function deflated(content) {
  const checksum = gzipSync(content, { level: 1 }).subarray(-8, -4);
  return { stored: deflateRawSync(content), size: Buffer.byteLength(content), checksum, flags: 0 };
}

/** A Zip64 of `[name, deflated]` members. Where they `overlap`, all point to the bytes of the first. */
export function zip(members, { overlap = false } = {}) {
  const [body, directory] = [[], []];
  let offset = 0;
  for (const [name, { stored, size, checksum, flags }] of members) {
    const sizes = numbers(4, stored.length, size);
    const fields = joined(numbers(2, 45, flags, 8, 0, 33), checksum, sizes, numbers(2, name.length, 0));
    directory.push(joined("PK\x01\x02\x2d\0", fields, Buffer.alloc(10), numbers(4, overlap ? 0 : offset), name));
    if (overlap && offset > 0) continue;
    body.push(joined("PK\x03\x04", fields, name, stored));
    offset += body.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  const counts = numbers(8, members.length, members.length, listing.length, offset);
  const end = joined("PK\x06\x06", numbers(8, 44), numbers(2, 45, 45), numbers(8, 0), counts);
  const locator = joined("PK\x06\x07", numbers(4, 0), numbers(8, offset + listing.length), numbers(4, 1));
  return joined(Buffer.concat(body), listing, end, locator, "PK\x05\x06\0\0\0\0", Buffer.alloc(12, 0xff), "\0\0");
}

export const zipOf = (files) => zip(Object.entries(files).map(([name, content]) => [name, deflated(content)]));

export function tarHeader(name, size, type = "0", target = "") {
  const header = Buffer.alloc(512);
  header.write(name, "latin1");
  header.write(size.toString(8).padStart(12, "0"), 124);
  header.write(`${" ".repeat(8)}${type}${target}`, 148);
  const checksum = header.reduce((sum, byte) => sum + byte);
  header.write(`${checksum.toString(8).padStart(6, "0")}\0`, 148);
  return header;
}

export function tarMember(name, content, type) {
  const bytes = Buffer.from(content);
  return Buffer.concat([tarHeader(name, bytes.length, type), bytes, Buffer.alloc(-bytes.length & 511)]);
}

export const TAR_END = Buffer.alloc(1024);

export const tarballOf = (files) =>
  gzipSync(Buffer.concat([...Object.entries(files).map(([name, content]) => tarMember(name, content)), TAR_END]));
