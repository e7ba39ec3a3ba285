// npm only warns of a Node that `engines` rules out, and Vite then fails without saying why.
const [major, minor] = process.versions.node.split(".").map(Number);
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(`Hexzones needs Node 20.19+ or 22.12+, and this is ${process.versions.node}.`);
  process.exit(1);
}
