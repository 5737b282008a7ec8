// Asking the server, which evaluates every rule.

class Failure extends Error {
  constructor(problems, status = 0) {
    super(problems[0].message);
    this.problems = problems;
    this.isStale = status === 409;
    this.isOffline = [0, 502, 503, 504].includes(status); // A proxy answers for a stopped server.
    this.isLost = status === 404;
  }
}

const plainly = (message, status) =>
  new Failure([{ message, severity: "error", excerpt: [] }], status);

export const rest = (seconds) =>
  new Promise((done) => setTimeout(done, 1000 * (Number(seconds) || 1)));

let pending = 0;

export async function ask(name, form = {}) {
  let response;
  const weight = name === "pulse" ? 0 : 1;
  document.body.classList.toggle("busy", (pending += weight) > 0);
  try {
    const headers = { "Content-Type": "application/json" };
    const send = () => fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(form) });
    // A guest who asks too much is told how many seconds to wait.
    while ((response = await send()).status === 429) await rest(response.headers.get("Retry-After"));
  } catch {
    throw plainly("the server does not answer");
  } finally {
    document.body.classList.toggle("busy", (pending -= weight) > 0);
  }
  if (response.headers.get("Content-Type") !== "application/json") {
    throw plainly(await response.text(), response.status);
  }
  const answer = await response.json();
  if (!response.ok) throw new Failure(answer.problems, response.status);
  return answer;
}

/** For work that is overtaken by later work: its promise then never settles. */
export class Latest {
  #count = 0;

  cancel() {
    this.#count += 1;
  }

  of(promise) {
    const mine = ++this.#count;
    return new Promise((resolve, reject) => {
      const ifLatest = (settle) => (outcome) => mine === this.#count && settle(outcome);
      promise.then(ifLatest(resolve), ifLatest(reject));
    });
  }
}
