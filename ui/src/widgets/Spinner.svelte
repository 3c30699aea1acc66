<script lang="ts"></script>

<span aria-hidden="true"></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 16px;
    height: 16px;
    border: 2px solid;
    border-right-color: transparent;
    border-radius: 50%;
    animation: spin 0.9s steps(12) infinite;
  }
  @keyframes spin {
    to {
      transform: rotate(1turn);
    }
  }
</style>
