// What the page asks of the core, for tests that something was not asked.

/** Gives a function that counts the calls of one command since now. */
export async function noteCommands(app) {
  await app.run(() => {
    const send = window.fetch;
    window.calls = [];
    window.fetch = (address, options) => {
      window.calls.push(/"command":"(\w+)"/.exec(options?.body)?.[1]);
      return send(address, options);
    };
  });
  return (name) => app.run((name) => window.calls.filter((call) => call === name).length, name);
}
