const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function start(context) {
  const command = vscode.workspace.getConfiguration("hexlex").get("path");
  // Windows looks for a program in the working folder first, and that may be a stranger's.
  const server = { command, args: ["lsp"], options: { cwd: context.extensionPath } };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "hexlex" }));
  client = new LanguageClient("hexlex", "hexlex", server, { documentSelector });
  try {
    await client.start();
  } catch {
    void offerHelp(command);
  }
}

async function offerHelp(command) {
  const message =
    `Could not run "${command} lsp". In hexlex's folder, run pip install ".[lsp]". ` +
    "If the program is not on the PATH, give its full path in the setting hexlex.path.";
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "hexlex.path");
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

exports.activate = async (context) => {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("hexlex.path")) {
        await stop();
        await start(context);
      }
    }),
  );
  await start(context);
};

exports.deactivate = stop;
