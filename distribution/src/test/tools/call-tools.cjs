// Starts an MCP server with the official TypeScript client, lists its tools, and makes the calls given on standard input.
// Usage: NODE_PATH=.../node_modules node call-tools.cjs PROGRAM ARGUMENT... < calls.json
const { readFileSync } = require("node:fs");
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

async function main([command, ...args]) {
  const client = new Client({ name: "test", version: "1" });
  const errors = [];
  client.onerror = (error) => errors.push(String(error));
  await client.connect(new StdioClientTransport({ command, args, env: process.env }));
  try {
    const { tools } = await client.listTools();
    const results = [];
    for (const call of JSON.parse(readFileSync(0, "utf8"))) {
      results.push(await client.callTool(call));
    }
    console.log(JSON.stringify({ tools, results, errors }));
  } finally {
    await client.close();
  }
}

main(process.argv.slice(2));
