import { serveSite } from "./site.ts";

const port = Number(process.argv[2]);
try {
  const site = await serveSite({ port });
  console.log(`Tertium is at ${site.url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`Cannot serve on port ${port}; choose another with ./x serve PORT\n${error}`);
  process.exitCode = 1;
}
