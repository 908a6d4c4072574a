// Starts `ohscript lsp`, which does all the work, and again when a setting changes.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

function start() {
  const settings = workspace.getConfiguration("ohscript");
  client = new LanguageClient(
    "ohscript",
    { command: settings.get("command"), args: ["lsp"] },
    {
      documentSelector: [{ language: "ohscript" }],
      initializationOptions: { libraries: settings.get("libraries") },
    },
  );
  return client.start();
}

function stop() {
  return client?.isRunning() ? client.stop() : undefined;
}

exports.activate = (context) => {
  const restart = async (change) => {
    if (change.affectsConfiguration("ohscript")) {
      await stop();
      await start();
    }
  };
  context.subscriptions.push(workspace.onDidChangeConfiguration(restart));
  return start();
};

exports.deactivate = stop;
