-- For Neovim 0.11 or later: add these lines to init.lua.
vim.filetype.add({ extension = { ohf = "ohscript", oppl = "ohscript" } })

vim.lsp.config("ohscript", {
  cmd = { "ohscript", "lsp" },
  filetypes = { "ohscript" },
  root_markers = { ".git" },
  init_options = { libraries = {} },
})
vim.lsp.enable("ohscript")

vim.api.nvim_create_autocmd("FileType", {
  pattern = "ohscript",
  callback = function()
    vim.opt_local.commentstring = "// %s"
    vim.opt_local.iskeyword:append("$")
  end,
})
