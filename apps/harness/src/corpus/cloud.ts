/** moto in a network namespace of its own, where nothing else can be reached. */
import { type ChildProcess, spawn } from "node:child_process";
import { UsageError } from "../command.ts";
import { withScratch, writeFiles } from "../files.ts";
import { type Environment, type Program, spawned } from "../program.ts";

const PORT = "5000";
const ENDPOINT = `http://127.0.0.1:${PORT}`;

/** moto makes up the ids of a region's default network when the region is first used. */
const SEEDED_REGIONS = ["us-east-1", "us-east-2", "us-west-2", "eu-west-1", "eu-central-1"];

const ENVIRONMENT: Environment = {
  AWS_ENDPOINT_URL: ENDPOINT,
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_REGION: "us-east-1",
  AWS_PROFILE: undefined,
  AWS_EC2_METADATA_DISABLED: "true",
  MOTO_IAM_LOAD_MANAGED_POLICIES: "true",
};

/**
 * Python runs this before moto, which then sends the head of an answer together with its body. On a busy machine the AWS
 * provider may close the connection once it has the head. A retry is no cure for that, since moto has made the object.
 */
const WHOLE_ANSWERS = { "sitecustomize.py": "import socketserver\nsocketserver.StreamRequestHandler.wbufsize = -1\n" };

/** A program that listens until it is ended. */
export interface Server {
  readonly child: ChildProcess;
  /** What matched the line with which it said that it is ready. */
  readonly ready: RegExpExecArray;
}

/** An empty cloud, and the way into its namespace. */
export interface Cloud {
  /** A program that runs inside. */
  program(file: string): Program;
  /** Starts a server inside, which ends with the cloud. */
  serve(file: string, env: Environment, ready: RegExp): Promise<Server>;
  /** Forgets every object. */
  reset(): Promise<void>;
  /** Gives the default networks the ids that they have in every run. */
  seed(): Promise<void>;
}

/** Starts a command and waits for a line of its output. The kernel ends it if the harness dies. */
function startServer(command: readonly string[], env: Environment, line: RegExp): Promise<Server> {
  const [file = "", ...args] = command;
  const child = spawn(file, args, {
    env: { ...process.env, ...ENVIRONMENT, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  return new Promise((resolve, reject) => {
    let output = "";
    const listen = (chunk: Buffer): void => {
      output += chunk;
      const ready = line.exec(output);
      if (!ready) return;
      for (const stream of [child.stdout, child.stderr]) stream.off("data", listen).resume();
      resolve({ child, ready });
    };
    const fail = (cause: string): void => reject(new UsageError(`Cannot start "${command.join(" ")}": ${cause}`));
    for (const stream of [child.stdout, child.stderr]) stream.on("data", listen);
    child.on("error", ({ message }) => fail(message));
    child.on("close", () => fail(output.trim()));
  });
}

/** Lends a cloud. It needs Linux with user namespaces, util-linux, `ip` and `moto_server`. */
export async function withCloud<A>(use: (cloud: Cloud) => Promise<A>): Promise<A> {
  const endsWithHarness = ["setpriv", "--pdeathsig", "KILL"];
  const start = `ip link set lo up && exec moto_server -H 127.0.0.1 -p ${PORT}`;
  const unshare = ["unshare", "--map-root-user", "--net", ...endsWithHarness, "sh", "-c", start];
  const moto = await withScratch((PYTHONPATH) => {
    writeFiles(PYTHONPATH, WHOLE_ANSWERS);
    return startServer(unshare, { PYTHONPATH }, /Running on/);
  });
  const children = [moto.child];
  const enter = [`--target=${moto.child.pid}`, "--user", "--net", "--preserve-credentials", ...endsWithHarness];

  const program: Cloud["program"] = (file) => (args, place) =>
    spawned("nsenter", ...enter, file)(args, { ...place, env: { ...ENVIRONMENT, ...place.env } });

  /** Posts to moto, one request after another. It reads the service and the region from the credential scope. */
  const post = async (requests: readonly (readonly [path: string, region?: string])[]): Promise<void> => {
    const script = requests.map(([path, region]) => {
      const scope = `AWS4-HMAC-SHA256 Credential=test/20260101/${region}/ec2/aws4_request, SignedHeaders=host, Signature=0`;
      const init = { method: "POST", headers: region ? { authorization: scope } : {} };
      return `if (!(await fetch("${ENDPOINT}${path}", ${JSON.stringify(init)})).ok) throw "${path} failed";`;
    });
    const { status, stderr } = await program(process.execPath)(["--input-type=module", "-e", script.join("\n")], {
      cwd: ".",
    });
    if (status !== 0) throw new UsageError(`moto does not answer: ${stderr}`);
  };

  try {
    return await use({
      program,
      async serve(file, env, ready) {
        const server = await startServer(["nsenter", ...enter, file], env, ready);
        children.push(server.child);
        return server;
      },
      reset: () => post([["/moto-api/reset"]]),
      seed: () =>
        post([
          ["/moto-api/seed?a=1"],
          ...SEEDED_REGIONS.map((region) => ["/?Action=DescribeVpcs&Version=2016-11-15", region] as const),
        ]),
    });
  } finally {
    for (const child of children) child.kill("SIGKILL");
  }
}
