#!/usr/bin/env node
// Runs the Khronos validator on each GLB file that is named, and fails if any has an error.
const fs = require("fs");
const validator = require("gltf-validator");

async function main(paths) {
  let failures = 0;
  for (const path of paths) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
    const errors = issues.messages.filter((issue) => issue.severity === 0);
    for (const { code, pointer, message } of errors.slice(0, 10)) {
      console.error(`${path}: ${code} at ${pointer}: ${message}`);
    }
    failures += issues.numErrors > 0 ? 1 : 0;
  }
  console.log(`${paths.length - failures} of ${paths.length} GLB files are valid`);
  process.exitCode = failures > 0 || paths.length === 0 ? 1 : 0;
}

main(process.argv.slice(2));
