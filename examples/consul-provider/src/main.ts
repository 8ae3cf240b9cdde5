import { consul } from "./provider.ts";

await consul.serve();
